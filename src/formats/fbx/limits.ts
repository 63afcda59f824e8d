import { limitChecker } from '../limits.js';

/** The parser makes an object of every record, value, key and corner, so these lie below those of glTF. */
export const checkFbxLimit = limitChecker({
  'bytes of FBX text': 128 * 2 ** 20,
  'records and values': 20_000_000,
  /** Real files have under ten. */
  'levels of records': 64,
  /** Over all takes. */
  keys: 8_000_000,
  'polygon corners': 6_000_000,
  /** Cutting a polygon into triangles takes the square of this. */
  'corners in a polygon': 10_000,
  /** The parser drops what lies deeper. */
  'levels of nodes': 500,
  /** Frames times nodes, over all takes. */
  'sampled transforms': 5_000_000,
});
