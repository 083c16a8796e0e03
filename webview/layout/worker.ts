import { place } from './place';
import type { Plan } from './plan';

addEventListener('message', ({ data }: MessageEvent<Plan>) => postMessage(place(data)));
