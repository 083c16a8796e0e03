export { bindFile } from './bind/bind-file';
export type { BoundStatement, Role } from './bind/bound-statement';
export type { Environment } from './bind/environment';
export type { Catalog, CatalogEntry, Referral } from './catalog';
export { resolveStatement } from './resolve-statement';
export { SchemaWatch } from './schema-watch';
