// Makes the game's sounds with Web Audio, from tones and bursts of noise.

const VOLUME = 0.35;
const SILENT = 0.001; // An exponential ramp cannot reach 0.

const tone = (type, from, to, seconds, loudness = 1, after = 0) => ({ type, from, to, seconds, loudness, after });
const noise = (filter, ...rest) => ({ ...tone(null, ...rest), filter });
const notes = (type, gap, ...pitches) => pitches.map((pitch, beat) => tone(type, pitch, pitch, beat < pitches.length - 1 ? gap * 1.6 : 0.7, 0.6, beat * gap));
const later = (seconds, parts) => parts.map((part) => ({ ...part, after: part.after + seconds }));
const blast = (seconds) => [noise("lowpass", 2400, 120, seconds, 1.4), tone("sine", 150, 40, seconds, 1.2)];

const SOUNDS = {
  miss: [noise("bandpass", 2600, 700, 0.28, 0.7), tone("sine", 420, 900, 0.09, 0.3)],
  hit: blast(0.4),
  sunk: [...blast(0.8), ...later(0.2, notes("triangle", 0.1, 523, 784))],
  "sunk-yours": [...blast(1), tone("sawtooth", 330, 98, 0.9, 0.3, 0.1)],
  won: notes("triangle", 0.14, 523, 659, 784, 1047),
  lost: notes("triangle", 0.26, 392, 330, 262, 196),
  hurry: notes("square", 0.16, 880, 880, 880).map((note) => ({ ...note, seconds: 0.08, loudness: 0.25 })),
  ready: notes("sine", 0.1, 660, 880),
};

let audio = null;

// Browsers let sound start only during a press.
export function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function play(name, delay = 0) {
  if (!audio) return;
  for (const part of SOUNDS[name]) sound(part, audio.currentTime + delay + part.after);
}

function sound({ type, filter, from, to, seconds, loudness }, start) {
  const source = filter ? new AudioBufferSourceNode(audio, { buffer: hiss(seconds) }) : new OscillatorNode(audio, { type });
  const swept = filter ? source.connect(new BiquadFilterNode(audio, { type: filter })) : source;
  const fade = new GainNode(audio);
  swept.frequency.setValueAtTime(from, start);
  swept.frequency.exponentialRampToValueAtTime(to, start + seconds);
  fade.gain.setValueAtTime(VOLUME * loudness, start);
  fade.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
  swept.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function hiss(seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  return buffer;
}
