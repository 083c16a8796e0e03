import type { AccessChoice, DatabricksAccess } from './databricks-access';
import type { SyncSource } from './sync';

const FROM_ENVIRONMENT: AccessChoice = {
  label: '$(terminal) Your environment',
  description: 'The variables that the editor was started with, and your own profiles',
  complete: () => Promise.resolve({ flags: [] }),
};

export function syncSources(databricks: DatabricksAccess): SyncSource[] {
  const choices = (): Promise<AccessChoice[]> => Promise.resolve([FROM_ENVIRONMENT]);
  const warehouse = (label: string, description: string, name = label.toLowerCase()): SyncSource => ({
    name,
    label,
    description,
    choices,
    files: 'folder',
  });
  const catalog = (label: string, name = label.toLowerCase()): SyncSource => ({
    name,
    label,
    description: 'Catalog',
    choices,
  });
  return [
    { ...warehouse('Databricks', "Unity Catalog's system tables"), choices: () => databricks.choices(true) },
    warehouse('Snowflake', 'Access history, query history and views'),
    warehouse('BigQuery', 'Jobs and views'),
    warehouse('Oracle', 'Views, stored code and recent statements'),
    warehouse('PostgreSQL', 'Views and columns', 'postgres'),
    ...['DataHub', 'Atlan', 'Alation', 'Collibra'].map((label) => catalog(label)),
    catalog('Microsoft Purview', 'purview'),
    {
      name: 'openlineage',
      label: 'OpenLineage',
      description: 'Events in a file',
      choices: () => Promise.resolve([]),
      files: 'file',
    },
  ];
}
