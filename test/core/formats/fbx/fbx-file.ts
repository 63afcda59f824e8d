// Builds small FBX files, and writes them as text or in binary.
import { deflateSync } from 'node:zlib';

const TICKS = 46186158000;
const LINEAR_KEY = 4;

export const record = (name, values = [], children = []) => ({ name, values, children });
export const shift = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const ticks = (seconds) => BigInt(Math.round(seconds * TICKS));
const doubles = (name, values) => record(name, [Float64Array.from(values)]);
const integers = (name, values) => record(name, [Int32Array.from(values)]);
const propertiesOf = (fields) =>
  record(
    'Properties70',
    [],
    Object.entries(fields).map(([name, value]) => record('P', [name, '', '', 'A', ...[value].flat()])),
  );

/** A layer of a mesh, with a value for each vertex, or for each polygon. */
export const layer = (kind, name, values, mapping = 'ByVertice') =>
  record(
    `LayerElement${kind}`,
    [0],
    [
      record('MappingInformationType', [mapping]),
      record('ReferenceInformationType', ['Direct']),
      (kind === 'Material' ? integers : doubles)(name, values),
    ],
  );

export class Fbx {
  objects = [];
  connections = [];

  constructor(settings = {}, creator = 'A test') {
    Object.assign(this, { settings, creator });
  }

  add(kind, name, subType, children, parent = undefined, property = undefined) {
    const id = BigInt(100 + this.objects.length);
    this.objects.push(record(kind, [id, `${kind}::${name}`, subType], children));
    if (parent !== undefined) this.connect(id, parent, property);
    return id;
  }

  connect(child, parent, property = undefined) {
    this.connections.push(record('C', property ? ['OP', child, parent, property] : ['OO', child, parent]));
  }

  /** `at`, `turn` and `size` are its three channels. */
  node(
    name,
    { at = [0, 0, 0], turn = [0, 0, 0], size = [1, 1, 1], kind = 'LimbNode', ...rest } = {},
    parent = 0n,
  ) {
    const fields = {
      'Lcl Translation': at,
      'Lcl Rotation': turn,
      'Lcl Scaling': size,
      InheritType: 1,
      ...rest,
    };
    return this.add('Model', name, kind, [propertiesOf(fields)], parent);
  }

  /** By default a triangle with a corner on each axis. */
  mesh(node, { points = [1, 0, 0, 0, 1, 0, 0, 0, 1], polygons = [[0, 1, 2]], layers = [] } = {}) {
    const corners = polygons.flatMap((polygon) => polygon.with(-1, ~polygon.at(-1)));
    const children = [doubles('Vertices', points), integers('PolygonVertexIndex', corners), ...layers];
    return this.add('Geometry', 'shape', 'Mesh', children, node);
  }

  /** Each cluster is a bone, where it stood when it was bound to a mesh at the origin, and its weights by vertex. */
  skin(mesh, clusters) {
    const skin = this.add('Deformer', 'skin', 'Skin', [], mesh);
    for (const [bone, [x, y, z], weights] of clusters) {
      const children = [
        integers('Indexes', Object.keys(weights)),
        doubles('Weights', Object.values(weights)),
        doubles('Transform', shift(-x, -y, -z)),
        doubles('TransformLink', shift(x, y, z)),
      ];
      this.connect(bone, this.add('Deformer', 'cluster', 'Cluster', children, skin));
    }
  }

  material(node, name, fields = {}) {
    return this.add('Material', name, '', [record('ShadingModel', ['lambert']), propertiesOf(fields)], node);
  }

  texture(material, path, content = undefined, fields = {}) {
    const names = [record('FileName', [path]), record('RelativeFilename', [path])];
    const texture = this.add(
      'Texture',
      'map',
      '',
      [...names, propertiesOf(fields)],
      material,
      'DiffuseColor',
    );
    if (content) this.add('Video', 'map', 'Clip', [...names, record('Content', [content])], texture);
  }

  /** Each layer is a list of a node, a channel (T, R or S), an axis, and its values by seconds. */
  take(name, [start, stop], ...layers) {
    const range = propertiesOf({ LocalStart: ticks(start), LocalStop: ticks(stop) });
    const stack = this.add('AnimationStack', name, '', [range]);
    for (const channels of layers) {
      const layer = this.add('AnimationLayer', 'layer', '', [], stack);
      const curveNodes = {};
      for (const [node, channel, axis, keys] of channels) {
        const isNew = !curveNodes[node + channel];
        const curveNode = (curveNodes[node + channel] ??= this.add(
          'AnimationCurveNode',
          channel,
          '',
          [],
          layer,
        ));
        if (isNew)
          this.connect(curveNode, node, `Lcl ${{ T: 'Translation', R: 'Rotation', S: 'Scaling' }[channel]}`);
        const children = [
          record('KeyTime', [BigInt64Array.from(keys, ([time]) => ticks(time))]),
          record('KeyValueFloat', [Float32Array.from(keys, ([, value]) => value)]),
          integers('KeyAttrFlags', [LINEAR_KEY]),
        ];
        this.add('AnimationCurve', '', '', children, curveNode, `d|${axis}`);
      }
    }
  }

  records() {
    return [
      record('FBXHeaderExtension', [], [record('Creator', [this.creator])]),
      record('GlobalSettings', [], [propertiesOf(this.settings)]),
      record('Objects', [], this.objects),
      record('Connections', [], this.connections),
    ];
  }

  text() {
    return `; FBX 7.4.0 project file\n${this.records().map(textOf).join('')}`;
  }

  binary(version = 7400) {
    return binaryOf(this.records(), version);
  }
}

function textOf({ name, values, children }) {
  const written = values.map((value) => {
    if (value instanceof Uint8Array) return `, "${Buffer.from(value).toString('base64')}"`;
    if (ArrayBuffer.isView(value)) return `*${value.length} {\na: ${value.join()}\n}`;
    return typeof value === 'string' ? `"${value}"` : value;
  });
  return `${name}: ${written.join(', ')}${children.length > 0 ? ` {\n${children.map(textOf).join('')}}` : ''}\n`;
}

const bytesOf = (...arrays) =>
  Buffer.concat(arrays.map((array) => Buffer.from(typeof array === 'string' ? array : array.buffer)));

function valueBytes(value) {
  if (typeof value === 'bigint') return bytesOf('L', BigInt64Array.of(value));
  if (typeof value === 'number') return bytesOf('D', Float64Array.of(value));
  if (typeof value === 'string') return bytesOf('S', Uint32Array.of(Buffer.byteLength(value)), value);
  if (value instanceof Uint8Array) return bytesOf('R', Uint32Array.of(value.length), Uint8Array.from(value));
  const type = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' }[
    value.constructor.name
  ];
  const packed = Uint8Array.from(deflateSync(bytesOf(value)));
  return bytesOf(type, Uint32Array.of(value.length, 1, packed.length), packed);
}

export function binaryOf(records, version = 7400) {
  const fields = (...values) =>
    version >= 7500 ? BigUint64Array.from(values, BigInt) : Uint32Array.from(values);
  const closing = bytesOf(fields(0, 0, 0), '\0');
  function list(records, at) {
    const pieces = records.map(({ name, values, children }) => {
      const own = Buffer.concat(values.map(valueBytes));
      at += closing.length + name.length + own.length;
      const inner = children.length > 0 ? list(children, at) : Buffer.alloc(0);
      at += inner.length;
      return Buffer.concat([
        bytesOf(fields(at, values.length, own.length), Uint8Array.of(name.length), name),
        own,
        inner,
      ]);
    });
    return Buffer.concat([...pieces, closing]);
  }
  const header = bytesOf('Kaydara FBX Binary  \0\x1a\0', Uint32Array.of(version));
  return Buffer.concat([header, list(records, header.length)]);
}

/** A skinned, textured and animated leg, which uses most of what the reader knows. */
export function leg() {
  const file = new Fbx({ UpAxis: 1, UnitScaleFactor: 2.54, TimeMode: 11 });
  const hip = file.node('hip', { at: [0, 2, 0] });
  const knee = file.node('knee', { at: [0, -1, 0], InheritType: 2 }, hip);
  const body = file.node('body', { kind: 'Mesh' });
  const layers = [
    layer('UV', 'UV', [0, 0, 1, 0, 0, 1]),
    layer('Normal', 'Normals', [0, 0, 1, 0, 0, 1, 0, 0, 1]),
  ];
  file.skin(file.mesh(body, { points: [0, 0, 0, 1, 0, 0, 0, 2, 0], layers }), [
    [hip, [0, 2, 0], { 2: 1 }],
    [knee, [0, 1, 0], { 0: 1, 1: 1 }],
  ]);
  file.texture(file.material(body, 'cloth', { DiffuseColor: [1, 0, 0] }), 'skin.png');
  // prettier-ignore
  file.take('kick', [0, 1], [[knee, 'R', 'X', [[0, 0], [0.5, 90], [1, 0]]]]);
  return file;
}
