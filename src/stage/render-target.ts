import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { FrameBase } from '../scene/frame.js';

const SAMPLES = 4;
const WHOLE = { x: 0, y: 0, width: 1, height: 1 };
const CLEAR = { r: 0, g: 0, b: 0, a: 0 };

/**
 * What a frame is drawn on. A context cannot turn its own antialiasing off, and on software WebGL that triples
 * the cost of a triangle, so smoothed frames go through a multisampled buffer and the others straight to the canvas.
 */
export class RenderTarget {
  private readonly framebuffer: WebGLFramebuffer;
  private readonly color: WebGLRenderbuffer;
  private readonly depth: WebGLRenderbuffer;
  private width = 0;
  private height = 0;
  private isSmoothed = false;

  constructor(
    private readonly context: WebGL2RenderingContext,
    private readonly engine: Engine,
  ) {
    this.framebuffer = context.createFramebuffer();
    this.color = context.createRenderbuffer();
    this.depth = context.createRenderbuffer();
  }

  /** Babylon is not told of the buffer, so none of its own may be bound until `finish`. */
  begin({ width, height, isSmoothed }: FrameBase): void {
    const { context: gl, engine } = this;
    this.isSmoothed = isSmoothed;
    engine.setSize(width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, isSmoothed ? this.framebuffer : null);
    if (isSmoothed && (width !== this.width || height !== this.height)) {
      [this.width, this.height] = [width, height];
      this.attach(this.color, gl.RGBA8, gl.COLOR_ATTACHMENT0);
      this.attach(this.depth, gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT);
    }
    engine.setViewport(WHOLE);
    engine.setDepthBuffer(true);
    engine.setDepthWrite(true);
    engine.setStencilBuffer(false);
    engine.clear(CLEAR, true, true, true);
  }

  /** The pixels are taken at once, so the next frame may begin before they arrive. */
  async finish(): Promise<ImageBitmap> {
    const { context: gl, width, height } = this;
    if (this.isSmoothed) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    }
    const { canvas } = gl;
    return 'transferToImageBitmap' in canvas ? canvas.transferToImageBitmap() : createImageBitmap(canvas);
  }

  private attach(buffer: WebGLRenderbuffer, format: number, attachment: number): void {
    const { context: gl, width, height } = this;
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
  }
}
