// Pages of known behaviour, measured as the viewers are, to show what the method can see and what it costs.
import { inFreshBrowser, calm, processorShare } from './browser.js';
import { offScreenShare } from './idle.js';
import { pageOf, TILES_IN_VIEW } from './page.js';
import { film, type Keep } from './screen.js';
import type { Site } from './server.js';
import { frameRates } from './tiles.js';

/** Milliseconds. */
const WINDOW = 3000;
/** New pictures a second in each tile: one with no walker, a frozen one, two slow ones, two at every frame. */
const RATES = [null, 0, 2, 5, 1000, 1000];

/** A playhead moves in every tile at every frame, and a "walker" at its tile's rate. Nothing is painted twice. */
const SCRIPT = `<script>
  const tiles = document.querySelectorAll('main > *');
  window.frameCount = 0;
  requestAnimationFrame(function draw(now) {
    ${JSON.stringify(RATES)}.forEach((rate, tile) => {
      const [walker, playhead] = tiles[tile].children;
      const step = rate > 60 ? frameCount : Math.floor((rate * now) / 1000);
      walker.style.translate = (step % 200) + 'px';
      walker.style.opacity = rate === null ? 0 : 1;
      playhead.style.translate = (frameCount % 300) + 'px';
    });
    frameCount++;
    if (scrollY === 0) requestAnimationFrame(draw);
  });
</script>`;

const TILE = `<div>
  <div style="will-change: translate; width: 40px; height: 80px; background: linear-gradient(90deg, #505, #f5f)"></div>
  <div style="will-change: translate; width: 2px; height: 80px; background: #25d"></div>
</div>`;

export function measureControls(site: Site, keep?: Keep) {
  return inFreshBrowser(async (page) => {
    await calm(page.browser());
    const html = pageOf({ script: '', tag: TILE }, { tiles: TILES_IN_VIEW });
    await page.goto(site.publish(html + SCRIPT).url);
    const sample = async () => {
      const before = await page.evaluate('frameCount');
      const share = await processorShare(page.browser(), WINDOW);
      const frames = (await page.evaluate('frameCount')) - before;
      return { rate: (1000 * frames) / WINDOW, frameCost: (share * WINDOW) / frames };
    };
    const [blank, frozen, two, five, fastest] = (await frameRates(page, WINDOW, keep)).rates;
    const unwatched = await sample();
    const { stop } = await film(page);
    const watched = await sample();
    await stop();
    return { blank, frozen, two, five, fastest, unwatched, watched, offScreen: await offScreenShare(page) };
  });
}
