/** The package's `main` is CommonJS inside an ES package, which Node refuses; this build has no types. */
declare module 'molangjs/dist/molang.esm.js' {
  export { default } from 'molangjs';
}
