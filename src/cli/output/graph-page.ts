import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../../host/io-error';
import type { GraphView } from '../../model/graph-view';
import { UserError } from '../../model/user-error';
import { graphHtml } from '../../service';
import { writeLines } from './write';

export async function printGraphPage(view: GraphView | undefined): Promise<void> {
  if (!view) throw new UserError('There is no table to draw. Give --root a folder whose SQL defines or reads one.');
  const page = graphHtml(view, { script: readBundle('webview.js'), style: readBundle('webview.css') });
  await writeLines(process.stdout, [page.trimEnd()]);
}

/** The page's files lie beside the command and not in it, so that no other command pays for loading them. */
function readBundle(name: string): string {
  const path = join(__dirname, name);
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${causeOf(error)}. Install Lineage Lens again.`);
  }
}
