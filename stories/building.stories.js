import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';

export default { title: 'Building on it', parameters: { controls: { disable: true } } };

const LABEL = 'padding: 1px 8px; border-radius: 10px; background: #1d2330; color: white';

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
        controls="timeline"
        playback-rate="0.5"
        .markers=${[{ phase: 0.5, text: 'The right foot lands' }]}
      >
        <span slot="hotspot-left" data-node="foot_l" style=${LABEL}>Left</span>
        <span slot="hotspot-right" data-node="foot_r" style=${LABEL}>Right</span>
        <span slot="hotspot-knee" data-node="shin_r" data-range="0.1 0.5" style=${LABEL}>The knee leads</span>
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
