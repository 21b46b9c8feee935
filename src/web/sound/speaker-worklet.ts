// Plays, on the browser's audio thread, the samples that the page posts to it.
import { SampleQueue } from './sample-queue.ts';

// TypeScript has no library for a worklet's globals.
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: new () => object): void;

class SpeakerProcessor extends AudioWorkletProcessor {
  private readonly queue = new SampleQueue(sampleRate);

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Float32Array>): void => this.queue.push(data);
  }

  process(_inputs: Float32Array[][], [[output]]: Float32Array[][]): boolean {
    this.queue.pull(output);
    return true;
  }
}

registerProcessor('zx81-speaker', SpeakerProcessor);
