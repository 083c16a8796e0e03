/** The text of worker.ts, bundled. The build puts it here, since the offline page has no second file to fetch. */
declare module 'inline:layout-worker' {
  const source: string;
  export default source;
}
