export { nameOf } from './elements';
export { graphTableParts } from './graph-table';
export { planOf } from './plan';
export { resolveRequest } from './request';
export type * from './types';
