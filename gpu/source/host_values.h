#pragma once

#include "gpu/model/dim3.h"
#include "gpu/source/expression.h"
#include "gpu/source/lexer.h"
#include "gpu/source/macros.h"
#include <optional>
#include <span>

namespace gridscope {

// The numbers and shapes that host code has worked out by the time of a launch. Branches and loops are not
// followed, so what one may have changed has no value.
class HostValues {
public:
    // Returns the unfinished statement at the end.
    std::string_view read(std::string_view code);

    uint64_t bytesAllocatedFor(std::string_view pointer) const; // 0 if that is not known

    // These raise Failure::Usage.
    Number number(std::string_view text) const;
    uint64_t size(std::string_view text) const { return orRaise(toSize(number(text))); }
    Dim3 shape(std::string_view text) const;
    Dim3 shapeFromList(std::string_view list) const;

private:
    struct Change {
        std::string name;
        std::optional<Number> afterScope; // what a declaration hid
    };

    struct Scope {
        bool isNamespace = false;
        std::vector<Change> changes = {};
    };

    void readStatement(std::span<const Token> tokens);
    bool readDeclarator(std::string_view text, std::string &type);
    void set(const std::string &name, std::optional<Number> value, bool isDeclared);
    void forgetWhatChanges(std::span<const Token> tokens);
    void noteAllocation(std::span<const Token> statement);
    void leaveScope();

    Macros m_macros;
    Variables m_variables;
    std::map<std::string, std::string> m_types;
    std::map<std::string, Error> m_brokenShapes; // each matters only if the launch uses it
    std::vector<Scope> m_scopes;
};

} // namespace gridscope
