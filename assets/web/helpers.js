// Goes in front of wasm-bindgen's glue, so that the same script can be a search's worker or the
// sound's worklet.

if ("registerProcessor" in globalThis) {
  // A worklet lacks both. The glue makes them as it loads, but no text is passed here.
  Object.assign(globalThis, { TextDecoder: class { decode() {} }, TextEncoder: class { encodeInto() {} } });
  registerProcessor("tautline", class extends AudioWorkletProcessor {
    /** @param {AudioWorkletNodeOptions} options */
    constructor(options) {
      super();
      initSync({ module: options.processorOptions[0] });
      this.speaker = new Loudspeaker();
      this.port.addEventListener("message", ({ data }) => this.speaker.hear(data));
      this.port.start();
    }

    /** @param {unknown} _inputs @param {Float32Array[][]} outputs */
    process(_inputs, [[left, right]]) {
      this.speaker.fill(left, right);
      return true;
    }
  });
} else if (!("document" in globalThis)) {
  addEventListener("message", ({ data: [module, task, isHandheld] }) => {
    initSync({ module });
    work(task, isHandheld);
    close();
  });
}
