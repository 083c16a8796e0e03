export const LAYERS = ['bronze', 'silver', 'gold'] as const;

export type Layer = (typeof LAYERS)[number];
