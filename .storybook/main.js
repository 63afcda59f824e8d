export default {
  framework: '@storybook/web-components-vite',
  stories: ['../stories/*.stories.js'],
  // The element is loaded as it ships, not through Vite, since it finds its workers beside its script.
  staticDirs: [{ from: '../dist', to: '/dist' }, './static'],
  previewHead: (head) => `${head}<script type="module" src="./dist/walker-preview.js" vite-ignore></script>`,
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: { backgrounds: false, sidebarOnboardingChecklist: false },
};
