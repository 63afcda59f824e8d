export type Axis = '+x' | '-x' | '+z' | '-z';

export type Profile = 'machine' | 'creature';

/** What a rig's format implies about it. Each reader fills these in, so that no other code asks for the format. */
export interface Conventions {
  /** The way that such rigs usually face. */
  forward: '+z' | '-z';
  /** Whether they always face that way, and stand square in their rest pose. */
  isAligned?: boolean;
  /** Whether exporters sometimes leave z up. */
  mayBeZUp?: boolean;
  /** Whether the nodes are only offsets, so that up and a standing pose must be found from the frames. */
  lacksRestPose?: boolean;
  /** Whether a clip may be motion capture, which the file does not say. */
  mayHaveTakes?: boolean;
  /** Whether exporters sometimes write one clip for each node. */
  mayHaveClipPerNode?: boolean;
  /** The default for judging and for gaits. */
  profile: Profile;
  /** The unit of length, where a walker's size in it says how heavy it is. */
  unit?: 'metre' | 'voxel';
  /** Whether a part at the model's origin is one whose pivot was never set. */
  hasOptionalPivots?: boolean;
  /** Whether the hierarchy was inferred from loose objects, so that a node has a parent only where it has a joint. */
  isAutoRigged?: boolean;
}
