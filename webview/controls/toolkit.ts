// The toolkit is deprecated. No other file imports it, so replacing it means changing this one.
import { provideVSCodeDesignSystem, vsCodeButton, type ButtonAppearance } from '@vscode/webview-ui-toolkit';

provideVSCodeDesignSystem().register(vsCodeButton());

export type ButtonControl = HTMLElement & { disabled: boolean };

export function textButton(text: string, onClick: () => void): ButtonControl {
  return button('secondary', text, onClick);
}

export function symbolButton(symbol: string, label: string, onClick: () => void): ButtonControl {
  const control = button('icon', symbol, onClick);
  control.title = label;
  control.setAttribute('aria-label', label);
  return control;
}

function button(appearance: ButtonAppearance, text: string, onClick: () => void): ButtonControl {
  const control = document.createElement('vscode-button') as ButtonControl;
  control.setAttribute('appearance', appearance);
  control.textContent = text;
  control.addEventListener('click', () => {
    if (!control.disabled) onClick();
  });
  return control;
}
