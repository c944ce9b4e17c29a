// The build takes wasm_exec.js from the Go toolchain. It sets Go, and the Go program then sets askTutor.
export {};

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  function askTutor(name: string, json: string, host: object): Promise<string>;
}
