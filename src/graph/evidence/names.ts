import type { Dataset, TableEnd } from '../../model/evidence';
import { fileNamed, type NamePart, type TableName, tableNamed } from '../../model/table-name';

export function caseless(text: string): NamePart {
  return { text, key: text.toLowerCase() };
}

/** The name that the workspace has, or would have, for something that a source names, once `Datastores` has mapped it. */
export function nameOfDataset(dataset: Dataset): TableName {
  switch (dataset.kind) {
    case 'table': {
      const { datastore: system } = dataset;
      const name = tableNamed(dataset.parts.map(caseless));
      return system === undefined
        ? name
        : { ...name, key: `${system.toLowerCase()}:${name.key}`, text: `${system}:${name.text}`, system };
    }
    case 'path':
      return fileNamed(dataset.path);
    case 'outside':
      // No table's bare name has a colon in it, so `SAP:VBAP` cannot be taken for one.
      return { ...tableNamed(`${dataset.system}:${dataset.name}`.split('.').map(caseless)), system: dataset.system };
  }
}

export function tableEndOf({ text, parts }: TableName): TableEnd {
  const spelled = text.split('.');
  return { kind: 'table', parts: spelled.length === parts.length ? spelled : parts };
}
