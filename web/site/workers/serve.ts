// What the worker of every language does.

/** It is bound now, as a solution may replace the global. */
export const say: (message: WorkerMessage) => void = postMessage.bind(globalThis);

export const sayLine = (line: string): void => say({ line });

type Handlers = { [Request in WorkerRequest as Request["kind"]]?: (request: Request) => Reply | void | Promise<Reply> };

export function serve(handlers: Handlers): void {
  addEventListener("message", async ({ data: request }: MessageEvent<WorkerRequest>) => {
    try {
      say((await handlers[request.kind]?.(request as never)) ?? {});
    } catch (error) {
      say({ result: `raised\n${error}`, isSpent: true }); // the language itself has died, as from too deep a recursion
    }
  });
  say({ isReady: true });
}

/** Returns N, M and K, the board and the skills, from their lines. */
export function numbersIn(problem: Uint8Array): Int32Array {
  const [minus, zero] = [45, 48];
  const numbers = new Int32Array(problem.length >> 1);
  let [count, sign] = [0, 1];
  for (const byte of problem) {
    if (byte === minus) {
      sign = -1;
    } else if (byte >= zero) {
      numbers[count] = 10 * numbers[count] + byte - zero;
    } else {
      numbers[count++] *= sign;
      sign = 1;
    }
  }
  return numbers.subarray(0, count);
}
