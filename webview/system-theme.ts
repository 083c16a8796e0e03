/** Outside the editor, marks the body as VS Code would for the system's preference. styles/standalone.css has the colours. */
export function followSystemTheme(): void {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const contrast = matchMedia('(prefers-contrast: more), (forced-colors: active)');
  const apply = (): void => {
    const [ifDark, ifLight] = contrast.matches ? ['high-contrast', 'high-contrast-light'] : ['dark', 'light'];
    const kind = `vscode-${dark.matches ? ifDark : ifLight}`;
    document.body.dataset.vscodeThemeKind = kind;
    document.body.className = `standalone ${kind}`;
  };
  for (const query of [dark, contrast]) query.addEventListener('change', apply);
  apply();
}
