import { argTypes, renderWalker } from '../stories/walker.js';

export default {
  argTypes,
  render: (args) => renderWalker(args),
  parameters: {
    controls: { expanded: true },
    options: {
      storySort: {
        order: [
          'Walkers',
          'Gaits',
          'Reactive',
          'Findings',
          'Review',
          'Views',
          'Overlays',
          'Appearance',
          'States',
        ],
      },
    },
  },
};
