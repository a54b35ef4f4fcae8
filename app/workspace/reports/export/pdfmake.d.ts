declare module 'pdfmake/build/standard-fonts/Courier.js' {
  const container: import('pdfmake/interfaces').TFontContainer;
  export default container;
}
