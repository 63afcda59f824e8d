import 'walker-preview';
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { WalkerPreview } from 'walker-preview';
import type { ElementProps, EventType, Listener } from './props.js';

/** React gives a custom element's `onstep` to `addEventListener('step')`, keeping the case. */
type EventProps = { [Type in EventType as `on${Type}`]?: Listener<Type> };

/** React's own handlers for these names never get the element's events, or not their `detail`. */
type Misleading =
  'onLoad' | 'onError' | 'onProgress' | 'onTimeUpdate' | 'onChange' | 'onPlay' | 'onPause' | 'onEnded';

export type WalkerPreviewProps = ElementProps &
  EventProps &
  Omit<DetailedHTMLProps<HTMLAttributes<WalkerPreview>, WalkerPreview>, Misleading | keyof ElementProps>;

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares its elements in one.
  namespace JSX {
    interface IntrinsicElements {
      'walker-preview': WalkerPreviewProps;
    }
  }
}
