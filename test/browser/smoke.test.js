import { expect } from 'chai';
import { WalkerPreview } from '/dist/walker-preview.js';

describe('the built script', () => {
  it('registers the element', () => {
    expect(document.createElement('walker-preview')).to.be.instanceOf(WalkerPreview);
  });

  it('loads a built-in walker and finds its legs', async () => {
    const element = document.createElement('walker-preview');
    element.src = 'builtin:hound';
    await new Promise((resolve, reject) => {
      element.addEventListener('load', resolve);
      element.addEventListener('error', ({ detail }) => reject(new Error(detail.message)));
      document.body.append(element);
    });
    expect(element.report.rig.legs).to.have.length(4);
    element.remove();
  });
});
