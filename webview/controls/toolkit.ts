// The toolkit is deprecated. Replacing it means changing this file and styles/toolkit.css.
import {
  type ButtonAppearance,
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeCheckbox(), vsCodeTextField());

export type ButtonControl = HTMLElement & { disabled: boolean };
export type CheckboxControl = HTMLElement & { checked: boolean };
export type TextControl = HTMLElement & { value: string };

export function textButton(text: string, onClick: () => void): ButtonControl {
  return button('secondary', text, onClick);
}

export function symbolButton(symbol: string, label: string, onClick: () => void): ButtonControl {
  const control = button('icon', symbol, onClick);
  control.title = label;
  control.setAttribute('aria-label', label);
  return control;
}

/** `onChange` also hears of changes made through `checked`. */
export function checkbox(label: string, hint: string, onChange: (checked: boolean) => void): CheckboxControl {
  const control = document.createElement('vscode-checkbox') as CheckboxControl;
  control.textContent = label;
  control.title = hint;
  control.addEventListener('change', () => onChange(control.checked));
  return control;
}

export function textField(label: string, onInput: (text: string) => void): TextControl {
  const control = document.createElement('vscode-text-field') as TextControl;
  // The toolkit names the field after its content, which the stylesheet hides.
  control.textContent = label;
  control.setAttribute('placeholder', label);
  control.addEventListener('input', () => onInput(control.value));
  return control;
}

export function clearText(control: TextControl): void {
  control.value = '';
  // The toolkit empties its input a frame later, and a key pressed before then would bring the old text back.
  const input = control.shadowRoot?.querySelector('input');
  if (input) input.value = '';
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
