// Loaded into the server by the editor benchmark, to tell its processor time and how much of the heap is in use.
process.on('message', (question) => {
  if (question === 'heap') globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send(question === 'heap' ? process.memoryUsage().heapUsed / 2 ** 20 : (user + system) / 1000);
});
