import 'walker-preview';
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { WalkerPreview, WalkerPreviewEventMap } from 'walker-preview';
import type { OptionName } from './options/table.js';

type Hyphenated<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Hyphenated<Rest>}`
  : '';

/** Numbers and lists may be written as they are in HTML. */
type OrText<Value> = Value | (Value extends number ? `${number}` : Value extends unknown[] ? string : never);

type SettingProps = { [Name in OptionName as Name | Hyphenated<Name>]?: OrText<WalkerPreview[Name]> };

/** React gives a custom element's `onstep` to `addEventListener('step')`, keeping the case. */
type EventProps = {
  [Type in keyof WalkerPreviewEventMap as `on${Type}`]?: (
    event: WalkerPreviewEventMap[Type] & { currentTarget: WalkerPreview },
  ) => void;
};

/** React's own handlers for these names never get the element's events, or not their `detail`. */
type Misleading = 'onLoad' | 'onError' | 'onProgress' | 'onTimeUpdate' | 'onChange';

export type WalkerPreviewProps = SettingProps &
  EventProps &
  Partial<Pick<WalkerPreview, 'resolve'>> &
  Omit<DetailedHTMLProps<HTMLAttributes<WalkerPreview>, WalkerPreview>, Misleading | keyof SettingProps>;

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares its elements in one.
  namespace JSX {
    interface IntrinsicElements {
      'walker-preview': WalkerPreviewProps;
    }
  }
}
