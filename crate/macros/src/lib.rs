//! `prose!`, which `gridstep_core::prose` exports. Such a macro needs a crate of its own.

use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, Ident, LitStr, Token};

/// Like `format!` with `{}` and `{name}`, but it makes a `Prose`, in which a cell stays a cell.
#[proc_macro]
pub fn prose(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expand = |input: ParseStream| {
        let template: LitStr = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        let mut arguments =
            input.parse_terminated(|input| input.parse::<Expr>(), Token![,])?.into_iter();
        let fault = |message| Error::new(template.span(), message);

        let (whole, mut parts) = (template.value(), Vec::new());
        let mut rest = whole.as_str();
        while let Some((text, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}').ok_or_else(|| fault("a { is not closed"))?;
            let value = if name.is_empty() {
                let argument = arguments.next().ok_or_else(|| fault("a {} has no argument"))?;
                quote!((#argument))
            } else {
                // With the template's span, the name means what it does where that is written.
                let variable = Ident::new(name, template.span());
                quote!(#variable)
            };
            parts.extend([quote!(#text), value]);
            rest = after;
        }
        if arguments.next().is_some() {
            return Err(fault("an argument has no {}"));
        }
        Ok(quote!(::gridstep_core::prose::Prose::of(&[#(&#parts,)* &#rest])))
    };
    expand.parse(input).unwrap_or_else(Error::into_compile_error).into()
}
