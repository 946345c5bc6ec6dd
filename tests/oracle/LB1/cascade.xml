<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>LB</boostType>
    <minHitRate>9.9500000476837158e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>1</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>1</featSize>
    <mode>ALL</mode></featureParams>
  <stageNum>2</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>21</maxWeakCount>
      <stageThreshold>-1.8935711383819580e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 2 1.2663282454013824e-01</internalNodes>
          <leafValues>
            -9.7897899150848389e-01 1.2209737300872803e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 5 -3.4615598618984222e-02</internalNodes>
          <leafValues>
            6.5162891149520874e-01 -8.8353008031845093e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 36 -2.2928616404533386e-01</internalNodes>
          <leafValues>
            2.6860668659210205e+00 -1.1377299576997757e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 22 -6.0568809509277344e-02</internalNodes>
          <leafValues>
            5.5226391553878784e-01 -4.7647267580032349e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 11 -2.5699642300605774e-01</internalNodes>
          <leafValues>
            4.3384456634521484e-01 -4.9548861384391785e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 33 -8.7766617536544800e-02</internalNodes>
          <leafValues>
            7.1134072542190552e-01 -3.0250376462936401e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 13 -1.6518399119377136e-01</internalNodes>
          <leafValues>
            1.7074753046035767e+00 -1.7361840605735779e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 12 1.4206950366497040e-01</internalNodes>
          <leafValues>
            3.2004348933696747e-02 -10.</leafValues></_>
        <_>
          <internalNodes>
            0 -1 6 -4.6845190227031708e-02</internalNodes>
          <leafValues>
            -9.8430579900741577e-01 2.1264243125915527e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 15 -1.4843311905860901e-01</internalNodes>
          <leafValues>
            10. -1.7933422699570656e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 16 -2.4886059761047363e-01</internalNodes>
          <leafValues>
            8.7341690063476562e+00 -1.8304653465747833e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 37 8.0144107341766357e-02</internalNodes>
          <leafValues>
            3.7228215485811234e-02 -5.1670236587524414e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 27 6.6870108246803284e-02</internalNodes>
          <leafValues>
            2.7120232582092285e-01 -7.6419031620025635e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 34 -4.3164163827896118e-02</internalNodes>
          <leafValues>
            4.6408571302890778e-02 -7.4001536369323730e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 9 -5.7609699666500092e-02</internalNodes>
          <leafValues>
            1.1919522285461426e+00 -1.6711415350437164e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 31 1.3408082723617554e-01</internalNodes>
          <leafValues>
            -2.8132721781730652e-01 6.7943936586380005e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 23 -7.9110276699066162e-01</internalNodes>
          <leafValues>
            2.1335773468017578e+00 -9.2677600681781769e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 18 -9.5760568976402283e-02</internalNodes>
          <leafValues>
            -1.5934258699417114e+00 1.0925713926553726e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 32 -1.8988249823451042e-02</internalNodes>
          <leafValues>
            -6.5013593435287476e-01 2.6245793700218201e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 29 -1.3009592890739441e-01</internalNodes>
          <leafValues>
            7.0024313926696777e+00 -3.4995760768651962e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 17 -2.7483016252517700e-01</internalNodes>
          <leafValues>
            4.2571684718132019e-01 -4.6355071663856506e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>19</maxWeakCount>
      <stageThreshold>-1.4067982435226440e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 2 2.3785595595836639e-01</internalNodes>
          <leafValues>
            -5.1716244220733643e-01 1.3865031003952026e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 8 -6.7713782191276550e-02</internalNodes>
          <leafValues>
            6.1149078607559204e-01 -5.4688411951065063e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 14 -8.8438183069229126e-02</internalNodes>
          <leafValues>
            5.5561494827270508e-01 -4.2058992385864258e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 1 1.0557910054922104e-01</internalNodes>
          <leafValues>
            -4.3992966413497925e-01 6.2733435630798340e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 24 -1.3937315344810486e-01</internalNodes>
          <leafValues>
            1.5846803784370422e-01 -1.6593987941741943e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 3 -4.5058834552764893e-01</internalNodes>
          <leafValues>
            6.7359334230422974e-01 -4.2944565415382385e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 4 -2.7121120691299438e-01</internalNodes>
          <leafValues>
            3.2067114114761353e-01 -7.0644289255142212e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 21 -3.0192846059799194e-01</internalNodes>
          <leafValues>
            3.2722666859626770e-01 -7.0453649759292603e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 26 -3.3398935198783875e-01</internalNodes>
          <leafValues>
            6.0259473323822021e-01 -5.0261807441711426e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 30 -1.3258278369903564e-01</internalNodes>
          <leafValues>
            -1.0409201383590698e+00 2.1984699368476868e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 28 -1.3480129837989807e-01</internalNodes>
          <leafValues>
            2.5905162096023560e-01 -7.9612678289413452e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 0 2.2981842979788780e-02</internalNodes>
          <leafValues>
            -3.2323968410491943e-01 4.9968704581260681e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 36 -2.1088790893554688e-01</internalNodes>
          <leafValues>
            1.7394576072692871e+00 -8.0073677003383636e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 19 -6.8190902471542358e-02</internalNodes>
          <leafValues>
            4.9426415562629700e-01 -3.4593325853347778e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 10 -9.3705430626869202e-02</internalNodes>
          <leafValues>
            1.6250743865966797e+00 -1.3130995631217957e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 35 -1.6228313744068146e-01</internalNodes>
          <leafValues>
            4.0892136096954346e-01 -4.1435009241104126e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 7 1.8097621202468872e-01</internalNodes>
          <leafValues>
            -3.0620859935879707e-02 8.7551965713500977e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 20 -6.7779473960399628e-02</internalNodes>
          <leafValues>
            1.0064578056335449e+00 -2.1606431901454926e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 25 1.6527968645095825e-01</internalNodes>
          <leafValues>
            -2.8240879997611046e-02 4.0691337585449219e+00</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 1 4 -1.</_>
        <_>
          0 2 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 3 -1.</_>
        <_>
          2 1 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 4 -1.</_>
        <_>
          2 1 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 3 -1.</_>
        <_>
          0 2 8 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 3 -1.</_>
        <_>
          0 3 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 6 -1.</_>
        <_>
          0 5 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 3 4 1 -1.</_>
        <_>
          2 3 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 2 4 -1.</_>
        <_>
          1 4 1 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 6 6 -1.</_>
        <_>
          1 4 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 4 1 -1.</_>
        <_>
          3 2 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 2 2 -1.</_>
        <_>
          1 3 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 5 3 -1.</_>
        <_>
          1 3 5 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 4 1 -1.</_>
        <_>
          3 3 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 3 4 -1.</_>
        <_>
          1 5 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 7 4 -1.</_>
        <_>
          1 5 7 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 6 6 1 -1.</_>
        <_>
          4 6 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 2 6 -1.</_>
        <_>
          2 3 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 3 6 -1.</_>
        <_>
          2 2 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 4 2 -1.</_>
        <_>
          2 1 4 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 1 3 -1.</_>
        <_>
          2 2 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 2 1 -1.</_>
        <_>
          2 1 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 1 3 7 -1.</_>
        <_>
          3 1 1 7 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 3 6 -1.</_>
        <_>
          2 4 3 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 6 6 -1.</_>
        <_>
          4 4 2 2 9.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 6 3 -1.</_>
        <_>
          2 3 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 1 4 1 -1.</_>
        <_>
          4 2 2 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          3 1 3 6 -1.</_>
        <_>
          4 1 1 6 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 2 6 -1.</_>
        <_>
          3 2 1 3 2.</_>
        <_>
          4 5 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 2 6 -1.</_>
        <_>
          3 4 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 1 2 2 -1.</_>
        <_>
          4 1 1 1 2.</_>
        <_>
          5 2 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 1 3 3 -1.</_>
        <_>
          3 2 3 1 3.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 1 3 4 -1.</_>
        <_>
          4 1 3 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 2 4 6 -1.</_>
        <_>
          4 2 2 3 2.</_>
        <_>
          6 5 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 3 4 5 -1.</_>
        <_>
          6 3 2 5 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 0 3 7 -1.</_>
        <_>
          6 0 1 7 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 2 3 3 -1.</_>
        <_>
          6 2 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 3 2 3 -1.</_>
        <_>
          5 4 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          6 5 2 1 -1.</_>
        <_>
          7 5 1 1 2.</_></rects>
      <tilted>0</tilted></_></features></cascade>
</opencv_storage>
