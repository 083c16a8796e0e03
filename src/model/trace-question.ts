export const TRACE_QUESTIONS = ['origin', 'blast-radius', 'audit-trail', 'orphans'] as const;

export type TraceQuestion = (typeof TRACE_QUESTIONS)[number];
