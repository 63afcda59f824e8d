import { setGLEngineSize } from '@babylonjs/lite-gl';
import type { FrameBase } from '../scene/frame.js';
import type { Gpu } from './gpu.js';

const SAMPLES = 4;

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

  constructor(private readonly gpu: Gpu) {
    this.framebuffer = gpu.gl.createFramebuffer();
    this.color = gpu.gl.createRenderbuffer();
    this.depth = gpu.gl.createRenderbuffer();
  }

  /** Babylon is not told of the buffer, so none of its own may be bound until `finish`. */
  begin({ width, height, isSmoothed }: FrameBase): void {
    const { gl } = this.gpu;
    this.isSmoothed = isSmoothed;
    setGLEngineSize(this.gpu, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, isSmoothed ? this.framebuffer : null);
    if (isSmoothed && (width !== this.width || height !== this.height)) {
      [this.width, this.height] = [width, height];
      this.attach(this.color, gl.RGBA8, gl.COLOR_ATTACHMENT0);
      this.attach(this.depth, gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT);
    }
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  /** The pixels are taken at once, so the next frame may begin before they arrive. */
  async finish(): Promise<ImageBitmap> {
    const { width, height } = this;
    const { gl, canvas } = this.gpu;
    if (this.isSmoothed) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    }
    return 'transferToImageBitmap' in canvas ? canvas.transferToImageBitmap() : createImageBitmap(canvas);
  }

  private attach(buffer: WebGLRenderbuffer, format: number, attachment: number): void {
    const { gl } = this.gpu;
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, this.width, this.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
  }
}
