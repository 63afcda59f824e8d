/** On Linux, Firefox and WebKit have WebGL 2 only in a window, so they get one on a virtual screen. */
export const needsScreen = process.platform === 'linux';

/** Mesa draws WebGL in software, and browsers find it through EGL. */
export const SCREEN_PACKAGES = [
  'xvfb',
  'xauth',
  'libgl1-mesa-dri',
  'libegl1',
  'libgles2',
  'fonts-liberation',
];

/** The words to put before a command that starts either. */
export const screenCommand = needsScreen ? ['xvfb-run', '-a', '-s', '-screen 0 1280x1024x24'] : [];
