#include "gpu/cuda/signature.h"

#include "gpu/model/result.h"
#include "gpu/source/types.h"

#include <regex>

namespace gridscope::cuda {

std::string_view signatureTemplates()
{
    // The prefix keeps the kernel's macros, such as N and T, off these names.
    return R"(
namespace gridscope_signature {
template <class gs_Type, int gs_Bytes, int gs_Enum, int gs_Const, int gs_Pointer> struct gs_Parameter;
template <class... gs_Parameters> struct gs_List;
template <class gs_T> struct gs_Bare { using gs_Type = gs_T; static constexpr int gs_isConst = 0; };
template <class gs_T> struct gs_Bare<const gs_T> { using gs_Type = typename gs_Bare<gs_T>::gs_Type; static constexpr int gs_isConst = 1; };
template <class gs_T> struct gs_Bare<volatile gs_T> : gs_Bare<gs_T> {};
template <class gs_T> struct gs_Bare<const volatile gs_T> : gs_Bare<const gs_T> {};
template <class gs_T, unsigned long gs_N> struct gs_Bare<gs_T[gs_N]> : gs_Bare<gs_T> {};
template <class gs_T, unsigned long gs_N> struct gs_Bare<const gs_T[gs_N]> : gs_Bare<const gs_T> {};
template <class gs_T> struct gs_Size { static constexpr int gs_bytes = sizeof(gs_T); };
template <> struct gs_Size<void> : gs_Size<char> {};
template <> struct gs_Size<const void> : gs_Size<char> {};
template <class gs_T, int gs_Pointer>
using gs_Describe = gs_Parameter<typename gs_Bare<gs_T>::gs_Type, gs_Size<gs_T>::gs_bytes, __is_enum(gs_T), gs_Bare<gs_T>::gs_isConst, gs_Pointer>;
template <class gs_T> struct gs_Of { using gs_Type = gs_Describe<gs_T, 0>; };
template <class gs_T> struct gs_Of<gs_T *> { using gs_Type = gs_Describe<gs_T, 1>; };
template <class gs_T> struct gs_Of<gs_T *__restrict__> : gs_Of<gs_T *> {};
template <class gs_F> struct gs_Signature;
template <class... gs_Ts> struct gs_Signature<void (*)(gs_Ts...)> { using gs_Type = gs_List<typename gs_Of<gs_Ts>::gs_Type...>; };
template <class gs_T> __device__ char gs_tag;
}
)";
}

std::string signatureExpression(const std::string &kernelName)
{
    return fmt::format(
        "&gridscope_signature::gs_tag<gridscope_signature::gs_Signature<decltype(&{})>::gs_Type>",
        kernelName);
}

std::vector<Parameter> readSignature(const char *loweredName, const std::vector<DeclaredParameter> &declared)
{
    const std::string text = demangled(loweredName);
    if (text == loweredName)
        raise(Failure::Compile, "Cannot read the kernel's signature from {}.", loweredName);
    static const std::regex pattern(
        R"(gridscope_signature::gs_Parameter<(.*?), (\d+), ([01]), ([01]), ([01])>)");

    std::vector<Parameter> parameters;
    for (std::sregex_iterator match(text.begin(), text.end(), pattern); match != std::sregex_iterator();
         ++match) {
        const int bytes = std::stoi(match->str(2));
        const bool isEnum = match->str(3) == "1";
        const ElementType unnamed =
            isEnum ? ElementType{NumberKind::Signed, bytes} : ElementType{NumberKind::Opaque, 1};
        Parameter &parameter = parameters.emplace_back();
        parameter.element = elementTypeNamed(match->str(1)).value_or(unnamed);
        parameter.element.components = bytes / parameter.element.componentBytes;
        parameter.isConst = match->str(4) == "1";
        parameter.isBuffer = match->str(5) == "1";
        parameter.typeName = match->str(1) + (parameter.isBuffer ? " *" : "");
        parameter.name = fmt::format("arg{}", parameters.size() - 1);
    }
    // The counts differ when a macro or a parameter pack hides the list.
    for (size_t i = 0; declared.size() == parameters.size() && i < declared.size(); ++i)
        if (!declared[i].name.empty()) {
            parameters[i].name = declared[i].name;
            parameters[i].typeName = declared[i].typeName;
        }
    return parameters;
}

} // namespace gridscope::cuda
