import { ask } from "./api.js";

/** Plays either version of the demo's call, as far as the call has got. */
export class Player {
  #audio = new Audio();
  #key;
  #files = new Map();
  #loads = 0;
  version = "heard";
  position = 0;
  playing = false;
  /** How much of the call there is so far. */
  recorded = 0;

  constructor(key) {
    this.#key = key;
    this.#audio.addEventListener("ended", () => {
      const { duration } = this.#audio;
      this.playing = this.recorded > this.#files.get(this.version)?.recorded;
      this.seek(duration);
    });
  }

  /** Reads the position off the audio. */
  tick() {
    if (!this.#audio.paused) this.position = this.#audio.currentTime;
  }

  /** Goes on from here, after any change to `version` or `playing`. */
  async seek(position = this.position) {
    const load = ++this.#loads;
    this.position = Math.min(position, this.recorded);
    this.#audio.pause();
    if (!this.playing) return;
    try {
      const url = await this.#file(this.version);
      if (load !== this.#loads) return;
      if (this.#audio.src !== url) this.#audio.src = url;
      this.#audio.currentTime = this.position;
      await this.#audio.play();
    } catch {
      if (load === this.#loads) this.playing = false;
    }
  }

  /** An audio element cannot send the key, so it plays a copy. */
  async #file(version) {
    const { recorded } = this;
    const stale = this.#files.get(version);
    if (stale?.recorded !== recorded) {
      const audio = await (await ask(`demo/${version}.wav`, this.#key)).blob();
      this.#files.set(version, { recorded, url: URL.createObjectURL(audio) });
      if (stale) URL.revokeObjectURL(stale.url);
    }
    return this.#files.get(version).url;
  }
}
