// Loaded into the server by the editor benchmark, to tell how much of the heap is in use.
process.on('message', () => {
  globalThis.gc();
  process.send(process.memoryUsage().heapUsed);
});
