let touchSession;
let fingers = [];

/** Firefox has no DevTools protocol, and WebDriver moves one finger at a time. */
async function touchByWebDriver({ touchscreen }, { type, touchPoints }) {
  if (type === 'touchEnd') {
    for (const finger of fingers) await finger.end();
    fingers = [];
  }
  for (const { x, y, id } of touchPoints) {
    if (fingers[id]) await fingers[id].move(x, y);
    else fingers[id] = await touchscreen.touchStart(x, y);
  }
  return true;
}

/** Two fingers, or one, through the browser's real touch pipeline. */
export const touch = {
  name: 'touch',
  async executeCommand({ command, payload, session }) {
    if (command !== 'touch') return undefined;
    const page = session.browser.getPage(session.id);
    if (process.env.TEST_BROWSER === 'firefox') return touchByWebDriver(page, payload);
    touchSession ??= await page.createCDPSession();
    await touchSession.send('Input.dispatchTouchEvent', payload);
    // A session that outlives its page delivers no touches to the next one.
    if (payload.type === 'touchEnd') {
      await touchSession.detach();
      touchSession = undefined;
    }
    return true;
  },
};
