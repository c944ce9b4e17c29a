// Clang's files are 104 MB, and not every server would compress them, so the site has them gzipped.
// Its package takes the global fetch as it loads, so this module must come before it.

const fetchPacked = fetch;

globalThis.fetch = async (wanted) => {
  const name = String(wanted).split("/").at(-1) ?? "";
  const response = await fetchPacked(new URL(`../clang/${name}.packed`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const headers = { "content-type": name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream" };
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers });
};
