import { expect, it } from 'vitest';
import { graphHtml } from '../../src/service';
import { viewOf } from './views';

const view = viewOf('</script></title><!--', []);

it('lets neither the data nor the assets end their elements', () => {
  const html = graphHtml(view, { script: 'a("</SCRIPT><!--")', style: 'b{content:"</style>"}' });
  expect(html.match(/<\/(script|style|title)|<!--/gi)).toEqual(['</title', '</style', '</script', '</script']);
  expect(JSON.parse(/application\/json">(.*)<\/script>/.exec(html)?.[1] ?? '')).toEqual(view);
});

it('is the same file every time, and names no other', () => {
  const assets = { script: 'a()\n//# sourceMappingURL=a.js.map\n', style: 'b{}\n/*# sourceMappingURL=b.css.map */\n' };
  expect(graphHtml(view, assets)).toBe(graphHtml(structuredClone(view), assets));
  expect(graphHtml(view, assets)).not.toMatch(/sourceMappingURL|src=/);
});
