import '../dist/walker-preview.js';
import { make } from './dom.js';
import { resolve } from './samples/shelf.js';

// A section's id is the code of the finding that its second walker earns.
for (const section of document.querySelectorAll('main section')) {
  const [good, bad] = section.querySelectorAll('walker-preview');
  bad.resolve = resolve;

  const button = make('button', { disabled: true }, 'Pause at the fault');
  const caption = make('span', { className: 'note' }, 'Reported as ', make('code', {}, section.id));
  const finding = () => bad.report?.clips?.[0].findings.find(({ code }) => code === section.id);
  section.querySelector('header').append(make('footer', {}, button, caption));
  bad.addEventListener('report', () => (button.disabled = !finding()));
  button.addEventListener('click', () => {
    const { phase } = finding();
    for (const preview of [good, bad]) Object.assign(preview, { paused: true, phase });
    bad.scrollIntoView({ block: 'nearest' });
  });
}
