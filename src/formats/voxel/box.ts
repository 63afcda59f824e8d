export * from '../../math/cell-box.js';
