import 'walker-preview';
import type { HTMLAttributes, PublicProps } from 'vue';
import type { WalkerPreview } from 'walker-preview';
import type { ElementProps, EventType, Listener } from './props.js';

/** Vue checks `@step` against a prop named `onStep`. */
type EventProps = { [Type in EventType as `on${Capitalize<Type>}`]?: Listener<Type> };

type OwnProps = ElementProps & EventProps;

export type WalkerPreviewProps = OwnProps & Omit<HTMLAttributes, keyof OwnProps> & PublicProps;

declare module 'vue' {
  interface GlobalComponents {
    /** Vue's type checker takes any tag with a hyphen for a component, and reads its props from `$props`. */
    'walker-preview': new () => WalkerPreview & { $props: WalkerPreviewProps };
  }
}
