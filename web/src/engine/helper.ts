import { type Remote, wrap } from "comlink";
import moduleUrl from "../../generated/engine_bg.wasm?url";
import type { Api } from "./worker";

export type Engine = Remote<Api>;

/** It changes with each build of the engine. */
export const engineVersion: string = moduleUrl;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Work that was given up, which is nothing to tell of. */
export class Cancelled extends Error {}

interface Running {
  worker: Worker;
  /** In a box, since a promise would take the remote for another promise. */
  ready: Promise<{ engine: Engine }>;
}

function launch(): Running {
  compiled ??= WebAssembly.compileStreaming(fetch(moduleUrl));
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const engine = wrap<Api>(worker);
  return { worker, ready: compiled.then((module) => engine.start(module)).then(() => ({ engine })) };
}

/** A worker that starts when it is first needed, and again after it has been stopped. */
export class Helper {
  #running?: Running;
  #waiting = new Set<(reason: Error) => void>();

  call<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    if (!this.#running) {
      this.#running = launch();
      this.#running.worker.onerror = () => this.stop(new Error("the engine could not be loaded: reload the page"));
    }
    const { ready } = this.#running;
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      ready
        .then(({ engine }) => work(engine))
        .then(resolve, (error: Error) => {
          // A fault in the input is a plain Error. After a trap, the module's memory cannot be trusted.
          if (error.name === "Error") reject(error);
          else this.stop(new Error(`the engine failed on this (${error.message})`));
        })
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Ends whatever it is doing, at once. */
  stop(reason: Error = new Cancelled()): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }
}

/** For what is quick: cards, icons, decks and links. */
export const desk: Helper = new Helper();
