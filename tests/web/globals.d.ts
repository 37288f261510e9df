// What helpers.js finds in its scope: the glue that follows it, and a worklet's own.
declare const initSync: typeof import("tautline").initSync;
declare const work: typeof import("tautline").work;
declare const Loudspeaker: typeof import("tautline").Loudspeaker;
declare function registerProcessor(name: string, kind: unknown): void;
declare class AudioWorkletProcessor {
  port: MessagePort;
}

/** What page.js finds in index.html. */
declare function giveUp(words: string): Promise<void>;

/** What player.js sees of the game from inside the page. */
declare const spy: {
  frames: number;
  labels: { text: string; x: number; y: number }[];
  script: string;
  module?: WebAssembly.Module;
  output?: AnalyserNode;
};
