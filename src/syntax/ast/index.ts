// The tree keeps what bears on lineage and drops the rest. Chains (operators, joins, set operations) are flat lists,
// so the depth of a tree follows the nesting of its text and never its length.
export type * from './expressions';
export type * from './names';
export type * from './property-graphs';
export type * from './queries';
export * from './short-name';
export type * from './statements';
