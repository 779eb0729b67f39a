#nullable enable

namespace Espalier
{
    /// <summary>Arithmetic as JavaScript has it, on which the versions of .NET and Mono differ.</summary>
    internal static class Numbers
    {
        public static double Min(double a, double b) =>
            a < b || double.IsNaN(a) || (a == b && double.IsNegative(a)) ? a : b;
        public static double Max(double a, double b) =>
            a > b || double.IsNaN(a) || (a == b && double.IsNegative(b)) ? a : b;

        /// <summary>Drops the fraction and holds it to the range. NaN is 0.</summary>
        public static int ToInt(double number) =>
            double.IsNaN(number)
                ? 0
                : number < int.MinValue ? int.MinValue : number > int.MaxValue ? int.MaxValue : (int)number;
    }
}
