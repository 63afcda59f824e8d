import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';

export default { title: 'Building on it', parameters: { controls: { disable: true } } };

const DOT = 'width: 8px; height: 8px; border: 2px solid white; border-radius: 50%; background: #1d2330';
const TEXT =
  'position: absolute; top: -3px; right: 18px; padding: 1px 6px; border-radius: 4px; background: inherit; color: white; white-space: nowrap; outline: 1px solid';

const label = (node, text, range) =>
  html`<span slot="hotspot-${node}" data-node=${node} data-range=${range ?? nothing} style=${DOT}
    ><b style=${TEXT}>${text}</b></span
  >`;

/** Keeps the page's own bar in step with the walker beside it. */
function connect(figure) {
  const [walk, play, seek, count] = figure.querySelectorAll('walker-preview, button, input, output');
  const show = () => {
    play.textContent = walk.paused ? 'Play' : 'Pause';
    Object.assign(seek, { max: walk.frameCount - 1, value: walk.frame });
    count.value = `${walk.currentTime.toFixed(2)} s`;
  };
  for (const type of ['load', 'play', 'pause', 'timeupdate']) walk.addEventListener(type, show);
  play.onclick = () => (walk.paused ? walk.play() : walk.pause());
  seek.oninput = () => Object.assign(walk, { frame: seek.valueAsNumber, paused: true });
}

export const LabelledWalk = {
  render: () =>
    html`<figure
      style="max-width: 640px; margin: 0"
      ${ref((figure) => figure && queueMicrotask(() => connect(figure)))}
    >
      <walker-preview
        src="builtin:strider"
        view="side"
        controls="timeline"
        playback-rate="0.5"
        .markers=${[{ phase: 0.5, text: 'The right foot lands' }]}
      >
        ${label('foot_l', 'Left')} ${label('foot_r', 'Right')} ${label('shin_r', 'In swing', '0.1 0.5')}
      </walker-preview>
      <div style="display: flex; gap: 8px; align-items: center; margin-top: 8px">
        <button style="width: 5em">Play</button>
        <input type="range" min="0" value="0" aria-label="Frame" style="flex: 1" />
        <output aria-live="off" style="width: 4em"></output>
      </div>
    </figure>`,
};

export const Once = {
  render: () =>
    html`<walker-preview src="builtin:hound" once controls="timeline play step"></walker-preview>`,
};
