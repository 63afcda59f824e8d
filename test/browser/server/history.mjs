/** Empties the tab's history. Chromium keeps 50 entries, and past that may drop one that a test is about to go back to. */
export const history = {
  name: 'history',
  async executeCommand({ command, session }) {
    if (command !== 'clear-history') return undefined;
    const devTools = await session.browser.getPage(session.id).createCDPSession();
    await devTools.send('Page.resetNavigationHistory');
    await devTools.detach();
    return true;
  },
};
