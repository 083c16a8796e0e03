import { getOrAdd } from '../../model/collections';
import type { ExportNode, ExportStage, GraphExport } from '../../model/graph-export';
import { printableJson } from '../../model/printable';
import { withCommas } from './shared';

interface AtlasNode {
  readonly id: string;
  readonly type: 'table' | 'view' | 'external_dataset' | 'dataset';
  readonly name: string;
  readonly schema: string;
}

/** The compact graph of `atlas cloud repo lingraph`, one node or edge a line. */
export function* atlasLines(graph: GraphExport): Generator<string> {
  const atlas = new Atlas(graph);
  yield '{"nodes":[';
  yield* withCommas(atlas.nodes());
  yield '],"edges":[';
  yield* withCommas(atlas.edges());
  yield ']}';
}

/** The routes are worked out once for the nodes and again for the edges, so that none is kept. */
class Atlas {
  private readonly ids = new Map<ExportNode, string>();
  private readonly stageIds = new Map<ExportNode, readonly string[]>();
  private readonly uses = new Map<string, number>();

  constructor(private readonly graph: GraphExport) {}

  *nodes(): Generator<string> {
    for (const node of this.graph.nodes) {
      const owner = this.unique(atlasNode(node));
      const stages = this.graph.routesInto(node).stages.map((stage) => this.unique(stageNode(stage, owner)));
      this.ids.set(node, owner.id);
      this.stageIds.set(
        node,
        stages.map(({ id }) => id),
      );
      for (const found of [owner, ...stages]) yield printableJson(found);
    }
  }

  *edges(): Generator<string> {
    for (const node of this.graph.nodes) {
      const { stages, routes } = this.graph.routesInto(node);
      const staged = new Map(stages.map((stage, index) => [stage, this.stageIds.get(node)?.[index]]));
      const idOf = (end: ExportNode | ExportStage): string | undefined =>
        'line' in end ? staged.get(end) : this.ids.get(end);
      yield* new Set(
        routes.flatMap(({ from, to, fromColumn, toColumn, expression }) =>
          idOf(from) === undefined
            ? []
            : printableJson({ from: idOf(from), to: idOf(to), fromColumn, toColumn, expr: expression }),
        ),
      );
    }
  }

  /** Two files that load one table can each have a CTE of one name on one line. */
  private unique(node: AtlasNode): AtlasNode {
    const uses = getOrAdd(this.uses, node.id, () => 0) + 1;
    this.uses.set(node.id, uses);
    return uses > 1 ? { ...node, id: `${node.id}#${uses}` } : node;
  }
}

function atlasNode({ name: whole, parts, kind, system }: ExportNode): AtlasNode {
  const [name = whole, schema] = system === undefined ? [parts.at(-1), parts.slice(0, -1).join('.')] : [whole, ''];
  if (kind === 'external' || kind === 'file')
    return { id: `external_dataset/${whole}`, type: 'external_dataset', name, schema };
  const type = kind === 'query' ? 'dataset' : kind.endsWith('view') ? 'view' : 'table';
  return { id: `schema/${schema}/${type}/${name}`, type, name, schema };
}

function stageNode(stage: ExportStage, { schema, name: owner }: AtlasNode): AtlasNode {
  const name = `${stage.name}@${stage.line}`;
  return { id: `schema/${schema}/dataset/${owner}/${name}`, type: 'dataset', name, schema };
}
