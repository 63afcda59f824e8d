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
          'Building on it',
          'Views',
          'Overlays',
          'Appearance',
          'States',
        ],
      },
    },
  },
};
