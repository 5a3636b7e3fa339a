// The PC speaker: one square wave, filtered as a small cone would filter it.

const LEVEL = 0.25;
const FADE_SECONDS = 0.0007; // With this time constant, a note starts and ends without a pop.

/** @type {{ context: AudioContext, wave: OscillatorNode, gate: GainNode } | undefined} */
let voice;

/** A browser allows sound only after a key or a touch. */
export function wakeSpeaker() {
  if (!voice && window.AudioContext) {
    const context = new AudioContext();
    const wave = new OscillatorNode(context, { type: "square" });
    const gate = new GainNode(context, { gain: 0 });
    wave
      .connect(new BiquadFilterNode(context, { type: "highpass", frequency: 120 }))
      .connect(new BiquadFilterNode(context, { type: "lowpass", frequency: 4300 }))
      .connect(gate)
      .connect(context.destination);
    wave.start();
    voice = { context, wave, gate };
  }
  if (voice?.context.state !== "running") voice?.context.resume();
}

/**
 * A tune replaces the one that is playing.
 * @param {Tune} tune
 */
export function play({ notes, volume }) {
  if (!voice) return;
  const { context, wave, gate } = voice;
  let time = context.currentTime;
  wave.frequency.cancelScheduledValues(time);
  gate.gain.cancelScheduledValues(time);
  for (const [hertz, seconds] of [...notes, [0, 0]]) {
    const heard = hertz > 0 && hertz < context.sampleRate / 2;
    if (heard) wave.frequency.setValueAtTime(hertz, time);
    gate.gain.setTargetAtTime(heard ? LEVEL * volume : 0, time, FADE_SECONDS);
    time += seconds;
  }
}
