import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually } from '../editor/harness/suite';
import { column } from './harness/graph-page';
import type { Suite } from './harness/session';
import { AMOUNT, example, FACT, serviceOf, SHOP } from './harness/workspaces';

export const offline: Suite = {
  async 'the offline file is the same view, with places as text'(session) {
    const { graph, page } = await session.file((await example()).completeView(FACT));
    assert.deepEqual(await page.getByRole('checkbox').allTextContents(), ['Reads', 'CTEs', 'List']);
    await graph.click(column(AMOUNT), 2);
    const details = page.getByRole('complementary');
    await details.getByText('gold/fct_order_line.sql:27').first().waitFor();
    assert.equal(await details.getByRole('button', { name: /\.sql:/ }).count(), 0);

    await graph.press('Escape');
    await graph.click(column(AMOUNT));
    await graph.toggle('CTEs');
    assert.ok((await graph.lines('.traced')).includes(`priced 1 of ${FACT}.amount > ${AMOUNT}`));
    await graph.assertNoEdgeBehindACard();
    await page.getByRole('textbox', { name: 'Find a table' }).fill('kna1');
    await graph.button('bronze.sap_kna1');
    assert.deepEqual(await graph.cards('.focus'), ['bronze.sap_kna1']);
  },

  async 'the PNG has a background, a title, the marks, the legend and the basis'(session) {
    const view = serviceOf(SHOP).completeView('gold.sales.total');
    const { graph, page } = await session.file(view);
    const written = await page.evaluateHandle(() => {
      const texts: string[] = [];
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (...parameters) {
        texts.push(parameters[0]);
        fillText.apply(this, parameters);
      };
      return texts;
    });
    const [download] = await Promise.all([page.waitForEvent('download'), graph.button('Export PNG')]);
    assert.equal(download.suggestedFilename(), 'gold.sales-lineage.png');
    const text = (await written.jsonValue()).join(' ');
    for (const part of ['Lineage of gold.sales', 'Selected: gold.sales.total.', 'selected path', view?.basis ?? '?'])
      assert.ok(text.includes(part), part);

    const pixels = await page.evaluate(
      async (base64) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
        context?.drawImage(image, 0, 0);
        const [corner, middle] = [0, image.height / 2].map(
          (y) => context?.getImageData(0, y, image.width, 1).data ?? [],
        );
        return { corner: [...(corner ?? [])].slice(0, 4), shades: new Set(middle).size };
      },
      readFileSync(await download.path(), 'base64'),
    );
    assert.deepEqual(pixels.corner, [255, 255, 255, 255]);
    assert.ok(pixels.shades > 10, 'The graph is in the middle.');
  },

  async "its colours follow the system's preference"(session) {
    const { graph, page } = await session.file(serviceOf(SHOP).completeView());
    for (const [colorScheme, contrast, ink] of [
      ['dark', 'no-preference', 'rgb(217,221,227)'],
      ['dark', 'more', 'rgb(255,255,255)'],
      ['light', 'more', 'rgb(0,0,0)'],
      ['light', 'no-preference', 'rgb(36,41,47)'],
    ] as const) {
      await page.emulateMedia({ colorScheme, contrast });
      await eventually(async () => assert.deepEqual(await graph.styles('.title', 'color'), [ink]));
    }
  },

  async 'HTML in names and expressions stays text'(session) {
    const [table, name] = ['</script><u>t</u>', '<u>c</u>'];
    const service = serviceOf({
      'a.sql': `CREATE TABLE \`${table}\` AS SELECT concat(x, '<!--<u>e</u>') AS \`${name}\` FROM raw`,
    });
    const view = service.completeView(`\`${table}\``);
    const { graph, page } = await session.file(view);
    const ref = { node: view?.focus.node ?? '', column: name };
    await graph.click({ type: 'table', node: ref.node });
    await graph.click({ type: 'column', ...ref });
    await page.getByRole('textbox', { name: 'Find a table' }).fill('<u>');
    await graph.hover({ type: 'expression', ...ref });
    await page.getByRole('tooltip').getByText("'<!--<u>e</u>'").waitFor();
    await page.getByRole('complementary').getByRole('heading', { name }).waitFor();
    assert.equal(await page.locator('u').count(), 0);
    await graph.toggle('List');
    await page.getByRole('article').getByRole('heading', { name: table }).waitFor();
    assert.equal(await page.locator('u').count(), 0);
    assert.ok((await page.title()).includes(table));
  },
};
