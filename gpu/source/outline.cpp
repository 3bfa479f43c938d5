#include "gpu/source/outline.h"

#include "gpu/source/lexer.h"
#include "gpu/source/types.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

namespace gridscope {

namespace {

bool takesBrackets(const Token &attribute)
{
    return attribute == "alignas" || attribute == "decltype" ||
           (attribute.text.starts_with("__") && attribute.text.ends_with("__"));
}

DeclaredParameter readParameter(std::string_view declaration)
{
    const std::vector<Token> tokens = tokenize(declaration.substr(0, declaration.find('=')));
    const size_t end =
        std::ranges::find_if(
            tokens,
            [](const Token &token) { return token == "[" || token == ")" || token.kind == Token::End; }) -
        tokens.begin();
    if (end < 2 || tokens[end - 1].kind != Token::Name || elementTypeNamed(tokens[end - 1].text) ||
        takesBrackets(tokens[end - 1]))
        return {"", std::string(declaration)};
    return {std::string(tokens[end - 1].text),
            std::string(textBetween(tokens[0], tokens[end - 2])) +
                std::string(trimmed(textBetween(tokens[end], tokens.back())))};
}

struct Candidate {
    size_t first;
    size_t last;
    std::vector<std::string_view> names; // that it declares
};

class Outliner {
public:
    explicit Outliner(std::string_view source) : m_source(source), m_tokens(tokenize(source))
    {
        m_outline.deviceCode = source;
    }

    Outline run(std::string_view elsewhere)
    {
        for (size_t at = 0; m_tokens[at].kind != Token::End;)
            at = declaration(at);
        noteNames(tokenize(elsewhere));
        blankWhatIsNotUsed();
        return std::move(m_outline);
    }

private:
    // Reads one declaration at namespace scope, and returns where the next begins.
    size_t declaration(size_t first)
    {
        if (m_tokens[first].kind == Token::Directive) {
            noteMacro(m_tokens[first]);
            return first + 1;
        }
        if (m_tokens[first] == ";")
            return first + 1;
        if (m_tokens[first] == "}") {
            if (!m_scopes.empty())
                m_scopes.pop_back();
            return first + 1;
        }
        size_t parameters = 0; // the bracket that opens a function's parameters
        bool isVariable = false;
        bool isOperator = false;
        for (size_t at = first; m_tokens[at].kind != Token::End; ++at) {
            const Token &token = m_tokens[at];
            if (token == ";") {
                if (!isVariable && parameters)
                    keepOrBlankFunction(first, parameters, at);
                else
                    keepIfUsed(first, at);
                return at + 1;
            }
            isOperator |= token == "operator";
            isVariable |= token == "=" && !parameters && !isOperator && m_tokens[first] != "template";
            isVariable |= token == "(" && !parameters && m_tokens[at + 1].kind == Token::Number &&
                          at > first && !takesBrackets(m_tokens[at - 1]);
            if (token == "{" && opensScope(first, at))
                return at + 1;
            if (token != "(" && token != "{")
                continue;
            if (token == "(" && !parameters && at > first && !takesBrackets(m_tokens[at - 1]))
                parameters = at;
            at = closingBracket(m_tokens, at);
            if (m_tokens[at].kind == Token::End)
                break;
            if (token == "{" && parameters && !isVariable) {
                noteKernel(first, parameters, at);
                keepOrBlankFunction(first, parameters, at);
                return at + 1;
            }
        }
        return m_tokens.size() - 1;
    }

    bool opensScope(size_t first, size_t brace)
    {
        if (m_tokens[first] == "namespace")
            m_namespaces.insert(m_tokens[brace - 1].text);
        if (m_tokens[first] == "namespace" && brace > first + 1)
            m_scopes.push_back(std::string(textBetween(m_tokens[first + 1], m_tokens[brace - 1])) + "::");
        else if (m_tokens[first] == "namespace" || (m_tokens[first] == "extern" && brace == first + 2))
            m_scopes.emplace_back();
        else
            return false;
        return true;
    }

    void noteMacro(const Token &directive)
    {
        const std::vector<Token> words = tokenize(directive.text.substr(1));
        if (words.size() > 3 && words[0] == "define" &&
            std::any_of(words.begin() + 2, words.end(),
                        [&](const Token &word) { return m_kept.contains(word.text); }))
            m_kept.insert(words[1].text);
        if (words.size() > 3 && words[0] == "define") {
            std::ranges::copy(words, std::back_inserter(m_macros[words[1].text]));
            if (m_used.contains(words[1].text))
                noteNames(words);
        }
    }

    void noteKernel(size_t first, size_t open, size_t last)
    {
        if (std::find(&m_tokens[first], &m_tokens[open], "__global__") == &m_tokens[open])
            return;
        DeclaredKernel kernel{
            {}, {}, m_tokens[first] == "template", textBetween(m_tokens[first], m_tokens[last])};
        // An explicit specialisation is reached through its template.
        if (m_tokens[open - 1].kind != Token::Name)
            return;
        for (const std::string &scope : m_scopes)
            kernel.name += scope;
        kernel.name += m_tokens[open - 1].text;
        if (const size_t close = closingBracket(m_tokens, open); close > open + 1)
            for (const std::string_view parameter :
                 splitAtCommas(textBetween(m_tokens[open + 1], m_tokens[close - 1])))
                kernel.parameters.push_back(readParameter(parameter));
        m_outline.kernels.push_back(std::move(kernel));
    }

    std::span<const Token> tokensOf(size_t first, size_t last) const
    {
        return {&m_tokens[first], last - first + 1};
    }

    // What a macro mentions is used once the macro is.
    void noteNames(std::span<const Token> tokens)
    {
        for (std::vector<Token> pending(tokens.begin(), tokens.end()); !pending.empty();) {
            const Token token = pending.back();
            pending.pop_back();
            std::vector<Token> more;
            if (token.kind == Token::Directive)
                more = tokenize(token.text.substr(1));
            else if (token.kind == Token::Name && m_used.insert(token.text).second)
                more = m_macros[token.text];
            if (!more.empty() && more[0] != "include")
                pending.insert(pending.end(), more.begin(), more.end());
        }
    }

    void keepOrBlankFunction(size_t first, size_t parameters, size_t last)
    {
        if (std::ranges::any_of(tokensOf(first, parameters),
                                [&](const Token &token) { return m_kept.contains(token.text); }))
            noteNames(tokensOf(first, last));
        else if (m_tokens[first] == "typedef" || m_tokens[first] == "using" ||
                 std::ranges::count(tokensOf(first, parameters), "constexpr", &Token::text) > 0)
            keepIfUsed(first, last);
        else
            blank(first, last);
    }

    // Types and variables may be for the host alone, and then need headers that the compiler does not have.
    void keepIfUsed(size_t first, size_t last)
    {
        const auto tokens = tokensOf(first, last);
        const auto has = [&](std::string_view word) {
            return std::ranges::find(tokens, word, &Token::text) != tokens.end();
        };
        const bool isEnum = has("enum");
        if (std::ranges::any_of(m_kept, has) || (has("typedef") && has("(")))
            return noteNames(tokens);
        // A kernel cannot reach a host variable, and the compiler should say so.
        constexpr std::array usable{"const", "constexpr", "struct", "class",    "union",
                                    "enum",  "typedef",   "using",  "namespace"};
        if (std::ranges::none_of(usable, has))
            return blank(first, last);
        Candidate candidate{first, last, {}};
        if (has("using") && has("namespace")) {
            const std::string_view name = m_tokens[last - 1].text;
            if (name == "std" || name == "cooperative_groups" || has("nvcuda") || has("cuda") ||
                m_namespaces.contains(name))
                return;
        }
        for (size_t at = first; at < last; ++at) {
            const Token &next = m_tokens[at + 1];
            if (m_tokens[at].kind == Token::Name &&
                (isEnum || (next.kind == Token::Symbol && next.text.find_first_of("=;,[{(") == 0) ||
                 next == ":" ||
                 (next == "<" && at > first &&
                  (m_tokens[at - 1] == "struct" || m_tokens[at - 1] == "class"))))
                candidate.names.push_back(m_tokens[at].text);
            else if (m_tokens[at] == "{" && !isEnum)
                at = closingBracket(m_tokens, at);
        }
        m_candidates.push_back(std::move(candidate));
    }

    void blankWhatIsNotUsed()
    {
        // From the back, since a declaration uses what comes before it.
        std::ranges::reverse(m_candidates);
        for (const Candidate &candidate : m_candidates)
            if (std::ranges::any_of(candidate.names,
                                    [&](std::string_view name) { return m_used.contains(name); }))
                noteNames(tokensOf(candidate.first, candidate.last));
            else
                blank(candidate.first, candidate.last);
    }

    void blank(size_t first, size_t last)
    {
        // Preprocessor lines stay: device code further down may need them.
        for (size_t at = first; at <= last; ++at)
            if (m_tokens[at].kind != Token::Directive)
                std::replace_if(
                    position(m_tokens[at]), position(m_tokens[at]) + m_tokens[at].text.size(),
                    [](char c) { return c != '\n'; }, ' ');
    }

    char *position(const Token &token)
    {
        return m_outline.deviceCode.data() + (token.text.data() - m_source.data());
    }

    std::string_view m_source;
    std::vector<Token> m_tokens;
    std::vector<std::string> m_scopes;
    // A declaration with one of these words is device code.
    std::set<std::string_view> m_kept{"__global__", "__device__", "__constant__", "__shared__",
                                      "__managed__"};
    std::set<std::string_view> m_used; // by the code that is kept
    std::map<std::string_view, std::vector<Token>> m_macros;
    std::set<std::string_view> m_namespaces;
    std::vector<Candidate> m_candidates;
    Outline m_outline;
};

} // namespace

Outline outlineOf(std::string_view source, std::string_view elsewhere)
{
    return Outliner(source).run(elsewhere);
}

const DeclaredKernel *findKernel(const std::vector<DeclaredKernel> &kernels, std::string_view entry)
{
    const std::string wanted(trimmed(entry.substr(0, entry.find('<'))));
    auto found = std::ranges::find(kernels, wanted, &DeclaredKernel::name);
    if (found == kernels.end())
        found = std::ranges::find_if(
            kernels, [&](const DeclaredKernel &kernel) { return kernel.name.ends_with("::" + wanted); });
    return found == kernels.end() ? nullptr : &*found;
}

} // namespace gridscope
