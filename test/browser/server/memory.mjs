/** Bytes that a page or a worker still holds after collecting, with those of its array buffers. */
async function heldBy(session) {
  for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

/** The `memory` command, for Chromium: the heaps of the page and its workers, and its nodes and listeners. */
export const memory = {
  name: 'memory',
  async executeCommand({ command, session }) {
    if (command !== 'memory') return undefined;
    const page = session.browser.getPage(session.id);
    const own = await page.createCDPSession();
    const held = { page: await heldBy(own) };
    for (const [index, { client }] of page.workers().entries()) held[`worker${index}`] = await heldBy(client);
    const { nodes, jsEventListeners } = await own.send('Memory.getDOMCounters');
    await own.detach();
    return { ...held, nodes, listeners: jsEventListeners };
  },
};
