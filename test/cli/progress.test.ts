import { describe, expect, test } from 'vitest';
import { Progress } from '../../src/cli/output/progress';

const CLEAR = '\r\u001b[K';

/** A terminal, and a clock that only the work moves. */
function terminal() {
  const state = { text: '', time: 0 };
  const progress = new Progress(
    (text) => void (state.text += text),
    () => state.time,
  );
  return { state, progress };
}

describe('progress', () => {
  test('quick work shows nothing', () => {
    const { state, progress } = terminal();
    progress.each('Reading', [10, 10, 10], (cost) => (state.time += cost));
    progress.ahead('Linking', () => (state.text += 'ran'));
    expect(state.text).toBe('');
  });

  test('long work is counted on one line, which is left empty', () => {
    const { state, progress } = terminal();
    progress.each('Reading', [400, 10, 200, 10], (cost) => (state.time += cost));
    progress.ahead('Linking', () => undefined);
    expect(state.text.split(CLEAR)).toEqual(['', 'Reading: 1 of 4', 'Reading: 3 of 4', '', 'Linking', '']);
  });

  test('an error finds the line empty', () => {
    const { state, progress } = terminal();
    state.time = 1000;
    expect(() => progress.each('Reading', ['{'], (text) => void JSON.parse(text))).toThrow(SyntaxError);
    expect(state.text).toBe(`${CLEAR}Reading: 0 of 1${CLEAR}`);
  });
});
