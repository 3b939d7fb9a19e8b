//! Any text as LaTeX that compiles under pdflatex with no package.

/// Each sign, and its command in math mode.
const MATH: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta
    ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon
    φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma
    Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ≤\le ≥\ge ≠\ne ≈\approx ≡\equiv ≪\ll ≫\gg ±\pm −- ×\times ÷\div
    ·\cdot ⋅\cdot ∗\ast ★\star √\surd ∞\infty ∑\sum ∆\Delta ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup
    ∩\cap ∅\emptyset ∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee →\to ←\gets ↑\uparrow ↓\downarrow
    ↔\leftrightarrow ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ⇒\Rightarrow ⇐\Leftarrow
    ⇔\Leftrightarrow •\bullet °^\circ ′' ⁰^0 ¹^1 ²^2 ³^3 ⁿ^n ₀_0 ₁_1 ₂_2 ₃_3 «\ll »\gg";

/// Each sign, and what stands for it in text. The default font has no ogonek and few strokes.
const TEXT: &str = r"\\textbackslash{} ~\textasciitilde{} ^\textasciicircum{} <\textless{}
    >\textgreater{} |\textbar{} &\& %\% $\$ #\# _\_ {\{ }\} …\dots{} „,, ‚, Ą\c{A} ą\c{a} Ę\c{E}
    ę\c{e} Į\c{I} į\c{i} Ų\c{U} ų\c{u} ÐD ðd ĐD đd ÞTh þth ĦH ħh ĿL ŀl ŊN ŋn ŦT ŧt";

/// Accents that follow their letter, as in the names of files on a Mac.
const ACCENTS: &str = "\u{300}\\` \u{301}\\' \u{302}\\^ \u{303}\\~ \u{304}\\= \u{306}\\u \u{307}\\. \
                       \u{308}\\\" \u{30a}\\r \u{30b}\\H \u{30c}\\v \u{327}\\c";

pub fn escape(text: &str) -> String {
    let (mut escaped, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let next = letters.peek().filter(|next| !next.is_ascii());
        let accent = next.and_then(|&next| look_up(ACCENTS, next));
        if let Some(accent) = accent.filter(|_| letter.is_ascii_alphabetic()) {
            escaped += &format!("{accent}{{{letter}}}");
            letters.next();
        } else if let Some(spelled) = spell(letter) {
            escaped += &spelled;
        } else {
            // Only XeLaTeX and LuaLaTeX define this, and they take any character.
            escaped += &format!("\\ifdefined\\Umathchar {letter}\\else?\\fi{{}}");
        }
    }
    escaped
}

/// Whether pdflatex shows some character of the text as a question mark.
pub fn loses_characters(text: &str) -> bool {
    escape(text).contains("\\ifdefined\\Umathchar")
}

fn spell(letter: char) -> Option<String> {
    // Nearly all of a table is these.
    if letter.is_ascii_alphanumeric() || " (),.;=".contains(letter) {
        return Some(letter.into());
    }
    let is_known = matches!(letter, ' '..='~' | '\u{a0}'..='ž' | 'Ș'..='ț' | '–' | '—' | '‘' | '’' | '“' | '”')
        && !"ĸŉ".contains(letter);
    (look_up(TEXT, letter).map(String::from))
        .or_else(|| look_up(MATH, letter).map(|command| format!("${command}$")))
        .or_else(|| is_known.then(|| letter.into()))
}

fn look_up(table: &'static str, letter: char) -> Option<&'static str> {
    table.split_ascii_whitespace().find_map(|entry| entry.strip_prefix(letter))
}
