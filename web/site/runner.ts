// Gives a worker one request at a time, and throws the worker away if it takes too long or dies.

import type { Listener, Opener, Room } from "./rooms.ts";

export class CannotLoad extends Error {}

/** A download that has been silent for so long is taken to be broken. */
const loadingLimit = 120_000;

export class Runner {
  isLoaded = false;
  readonly #open: Opener;
  #room?: Promise<Room>;
  /** Whoever waits, while the worker loads or works. */
  #waiting?: Listener;
  #timer = 0;

  constructor(open: Opener) {
    this.#open = open;
  }

  /** Loads the worker, unless that is done. If it is stopped, it never ends. */
  async prepare(progress: (done: number) => void): Promise<void> {
    if (this.isLoaded) return;
    const ready = this.#ending(loadingLimit, ({ loaded = 0 }) => progress(loaded));
    const opening = this.#open((message) => {
      if (this.#room !== opening) return;
      if (this.#waiting) this.#waiting(message);
      else if (message.isSpent) this.#discard();
    });
    this.#room = opening;
    opening.catch(() => this.#room === opening && this.#waiting?.({ cannotLoad: true }));
    if (!(await ready).isReady) {
      this.#discard();
      throw new CannotLoad();
    }
    this.isLoaded = true;
  }

  /** It must have been prepared. If it is stopped, it never ends. */
  async ask(request: WorkerRequest): Promise<Reply> {
    const started = performance.now();
    let lines = "";
    const ended = this.#ending(request.milliseconds, ({ line }) => (lines += line));
    this.#room?.then((room) => room.send(request));
    const reply = await ended;
    if (reply.isSpent) this.#discard();
    return { printed: lines, ...reply, milliseconds: performance.now() - started };
  }

  /** Ends a request or a loading that is under way. */
  stop(): void {
    if (this.#waiting) this.#discard();
  }

  /** Waits for the worker's last word. Each sign of progress starts the time anew. */
  #ending(limit: number, onProgress: Listener): Promise<WorkerMessage> {
    return new Promise((resolve) => {
      const startTime = () => (this.#timer = setTimeout(() => this.#waiting?.({ timedOut: true, isSpent: true }), limit));
      this.#waiting = (message) => {
        clearTimeout(this.#timer);
        if (message.line === undefined && message.loaded === undefined) {
          this.#waiting = undefined;
          return resolve(message);
        }
        onProgress(message);
        startTime();
      };
      startTime();
    });
  }

  #discard(): void {
    clearTimeout(this.#timer);
    this.#room?.then((room) => room.end(), () => {});
    this.#room = this.#waiting = undefined;
    this.isLoaded = false;
  }
}
